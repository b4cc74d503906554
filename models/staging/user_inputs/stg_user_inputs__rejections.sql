select
    path,
    reason,
    is_earlier_version_used
from {{ raw_source('rejections') }}
