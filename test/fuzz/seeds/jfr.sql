-- The schema jfr is test/jfr/writer.sql.
INSERT INTO files VALUES
    ('jfr', jfr.chunk(jfr.every_event())),
    ('jfr', jfr.chunk(jfr.setting('event', 'wall') || jfr.setting('interval', '0') || jfr.setting('wall', '5')
                      || '{"is": "jdk.ExecutionSample", "stackTrace": 2, "state": 2, "spanId": -1, "spanName": 1, "contextId": 1}')
            || set_byte(jfr.chunk('[{"is": "jdk.CPUTimeSample", "samplingPeriod": 2}]', start_second => 1005), 64, 1)),
    ('jfr', jfr.chunk(jfr.setting('period', '1 ms', 5) || jfr.setting('period', '2s')
                      || '{"is": "jdk.ExecutionSample", "stackTrace": 1, "sampledThread": 1}',
                      '{"Trace": {"1": {"truncated": 1, "frames": [{"method": 2}, {"method": 9, "lineNumber": -1}]}},
                        "Thread": {"1": {"osName": {"key": 1}}}, "java.lang.String": {"1": {"utf16": [55357, 56832, 55357]}}}',
                      '{"jdk.ThreadPark": ["a float", "b double[]", "c char", "d Frame"]}')),
    ('jfr', jfr.chunk('[{"is": "profiler.LiveObject", "stackTrace": 1}]',
                      '{"Symbol": {"1": {"string": "A$$Lambda$1/0x1f"}, "2": {"string": {"bytes": "eda0bdedb880"}},
                                   "3": {"string": {"bytes": "e9", "encoding": 5}}, "4": {"string": "/tmp/libzstd-jni-1.5.1-7.so"}},
                        "Class": {"1": {"name": 1}, "2": {"name": 4}}, "Method": {"1": {"type": 1, "name": 2}, "2": {"type": 2, "name": 3}},
                        "Trace": {"1": {"frames": [{"method": 2}, {"method": 1}]}}}')),
    ('jfr', jfr.chunk(jfr.setting('alloc', '4096') || jfr.setting('live', 'true') || jfr.setting('lock', '10000000')
                      || jfr.setting('nativemem', '64') || jfr.enabled('jdk.CPUTimeSample') || jfr.every_event(),
                      '{"Symbol": {"1": {"string": "[[LA$MH+0x1f.12;"}}}')),
    ('jfr', jfr.chunk('[{"is": "jdk.ObjectAllocationSample", "eventThread": 1, "startTime": 2, "weight": 5},
                        {"is": "jdk.ObjectAllocationSample", "eventThread": 1, "weight": 90}, {"is": "jdk.ThreadStart", "thread": 2},
                        {"is": "jdk.CPUTimeSample", "samplingPeriod": 2}, {"is": "jdk.CPUTimeSamplesLost", "lostSamples": 3}]',
                      '{"Thread": {"1": {"osName": "a"}, "2": {"virtual": 1}}}')),
    ('jfr', jfr.chunk('[{"is": "jdk.ThreadPark", "stackTrace": 2, "duration": 5}]', compressed => false));
