-- What the profiles say of a function's source file.  The explorer shows its statement, so that uses public functions.

-- name: origin_labels
'{service_repository, service_git_ref, service_root_path}'

-- name: frame_of_file
-- A profile of that frame alone, so that the extension's rules judge it.
pprof_import(convert_to(json_build_object(
         'shared', json_build_object('frames', ARRAY[json_build_object('name', :function::text, 'file', file)]),
         'profiles', '[{"type": "sampled", "unit": "none", "samples": [[0]], "weights": [1]}]'::json)::text, 'UTF8'),
         format => 'speedscope') AS frame

-- name: file_columns
file, (SELECT name FROM pprof_top(frame, NULL, 'packages')) AS package,
       EXISTS (SELECT FROM pprof_labels(pprof_attribute(frame, '[{"owner": "us"}]')) WHERE value = 'us') AS is_own

-- name: panel/source
-- Listing a label's values reads no stacks, so that is asked first.
SELECT :file_columns,
       ARRAY(SELECT labels
             FROM pprof_timeline(:selection,
                 NULL, :sample_type, function => :function, group_by => :origin_labels:in_store)
             WHERE value <> 0 AND EXISTS (SELECT FROM unnest(:origin_labels::text[]) AS label,
                                                      pprof_label_values(label, :selection:in_store))) AS origins
FROM (SELECT file
      FROM pprof_query_top(:selection,
          :sample_type, 'lines':in_store)
      WHERE name = :function AND file = :file
        AND (:has_source OR EXISTS (SELECT FROM pprof_label_values('service_repository', :selection:in_store)))
      LIMIT 1) AS named,
     :frame_of_file

-- name: top_source
-- A row for each line; a file's first also has the columns of panel/source, as "facts".
WITH side AS MATERIALIZED (:side),
lines AS MATERIALIZED (
    SELECT coalesce(file, '') AS file, coalesce(line, 0) AS line, flat, cum,
           sum(cum) OVER (PARTITION BY file) AS of_file
    FROM side, pprof_top(profile, :sample_type, 'lines') WHERE name = :function),
origins AS MATERIALIZED (
    SELECT labels FROM side, _pprof.groups_of(side.profile, :label_names) AS g
    WHERE EXISTS (SELECT FROM pprof_top(g.profile, :sample_type) WHERE name = :function))
SELECT profile IS NOT NULL AS is_found, file AS place, line,
       pprof_format_value(flat, unit) AS flat, pprof_format_value(cum, unit) AS cum,
       CASE WHEN line = min(line) OVER (PARTITION BY file)
            THEN (SELECT to_json(facts) FROM (SELECT :file_columns, ARRAY(TABLE origins) AS origins
                                              FROM :frame_of_file) AS facts) END AS facts
FROM side LEFT JOIN _pprof.chosen_sample_type(profile, :sample_type) ON true LEFT JOIN lines ON true
ORDER BY of_file DESC, file, line
