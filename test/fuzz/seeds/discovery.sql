INSERT INTO discoveries
SELECT convert_to(rules::jsonb::text || E'\n' || found::jsonb::text, 'UTF8')
FROM (VALUES
    ('[]'),
    ('[{"source_labels": ["a", "__address__"], "separator": "-", "regex": "(?P<x>.*)-(.+)", "target_label": "b$x", "replacement": "${2}$$"},
       {"action": "labelmap", "regex": "__meta_(.+)"}, {"action": "labeldrop", "regex": "k.*"}, {"action": "labelkeep", "regex": ".+"}]'),
    ('[{"action": "hashmod", "source_labels": ["a"], "modulus": 2, "target_label": "h"}, {"action": "drop", "regex": 1},
       {"action": "uppercase", "source_labels": ["a"], "target_label": "__param_u"}, {"action": "keepequal", "target_label": "z"}]')
) AS r (rules), (VALUES
    ('[{"targets": ["a:1", "[::1]:2"], "labels": {"a": "é", "__scheme__": "https", "__profile_path_prefix__": "/p", "__param_k": "v"}}]'),
    ('{"metadata": {"name": "p", "namespace": "n", "labels": {"a": "b"}, "ownerReferences": [{"controller": true, "kind": "Job"}],
                    "annotations": {"profiles.grafana.com/cpu.scrape": "true", "profiles.grafana.com/cpu.port": "1",
                                    "profiles.grafana.com/memory.scrape": "true", "profiles.grafana.com/memory.path": "/h"}},
       "spec": {"containers": [{"name": "c", "ports": [{"name": "http2", "containerPort": 1, "protocol": "TCP"}]}],
                "initContainers": [{"restartPolicy": "Always"}]},
       "status": {"phase": "Running", "podIP": "::1", "conditions": [{"type": "Ready", "status": "True"}]}}')
) AS f (found);
