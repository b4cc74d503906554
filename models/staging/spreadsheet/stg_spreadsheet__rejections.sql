select distinct
    path,
    unnest(rejections) as reason
from {{ ref('cleansheet', 'base_spreadsheet__merged_attempts') }}
