select
    path,
    place_in_file,
    row_number,
    person,
    id_provider as provider,
    goalkeeper_id
from {{ raw_source('mapping_keepers') }}
