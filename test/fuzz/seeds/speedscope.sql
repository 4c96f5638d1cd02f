INSERT INTO files VALUES ('speedscope', convert_to(
    '{"exporter":"rbspy@1","activeProfileIndex":null,"profiles":[{"type":"sampled","name":"t\u00e9","unit":"seconds","startValue":0,"endValue":2,'
    '"samples":[[0,1],[],[1]],"weights":[0.01,1e-10,3]},{"type":"evented","name":"e","unit":"milliseconds","startValue":-1.5,"events":['
    '{"type":"O","frame":0,"at":-1.25},{"type":"O","frame":1,"at":2},{"at":1700000000000.0000015,"frame":1,"type":"C"},'
    '{"type":"C","frame":0,"at":1700000000001}]},{"type":"sampled","unit":"bytes","samples":[[0]],"weights":[0.5]},'
    '{"type":"sampled","unit":"none","samples":[[1]],"weights":[9223372036854775807]}],'
    '"shared":{"frames":[{"name":"main","file":"a.py","line":3,"col":null},{"name":"f","col":2,"x":[{}]}]}}', 'UTF8')),
    ('speedscope', convert_to(
    '{"exporter":"pprof for PostgreSQL","activeProfileIndex":0,"shared":{"frames":[{"name":"f"}]},"profiles":['
    '{"type":"sampled","name":"samples","unit":"none","samples":[[0,0]],"weights":[1]},'
    '{"type":"sampled","name":"cpu","unit":"nanoseconds","samples":[[0,0],[0]],"weights":[10,5]}]}', 'UTF8'));
INSERT INTO files SELECT 'speedscope', convert_to(format(
    '{"exporter":"%s","shared":{"frames":[{"name":"[self]"},{"name":"CPU_TIME"},{"name":"BLOCKED_TIME"}]},"profiles":['
    '{"type":"sampled","name":"Wall time profile for 1","unit":"seconds","endValue":"2.5","samples":[[0,1],[2]],"weights":[1,0.5]},'
    '{"type":"sampled","name":"Memory deallocation profile for 1","unit":"bytes","samples":[[0,1]],"weights":[8]}]}', exporter), 'UTF8')
FROM unnest('{pyinstrument, Austin2Speedscope, Microsoft.Diagnostics.Tracing}'::text[]) AS exporter;
