INSERT INTO files VALUES ('cpuprofile', convert_to(
    '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2],"x":[{},null,true]},{"id":2,"hitCount":2,'
    '"callFrame":{"functionName":"f\u00e9\ud83d\ude00\n","url":"a","lineNumber":1,"columnNumber":-1}},{"id":3,"parent":2,'
    '"callFrame":{"functionName":"(idle)"}}],"startTime":1,"endTime":9e1,"samples":[2,3],"timeDeltas":[1.5,-1]}', 'UTF8'));
INSERT INTO files VALUES ('cpuprofile', convert_to(
    '{"head":{"functionName":"(root)","id":1,"hitCount":0,"children":[{"functionName":"","url":"a","lineNumber":3,"columnNumber":2,"id":2,'
    '"hitCount":2,"children":[]},{"functionName":"(idle)","id":3,"children":null}]},"startTime":10,"endTime":11.5,'
    '"samples":[2,3,2],"timestamps":[10001000,10002000,10001500,10004000]}', 'UTF8')),
    ('cpuprofile', convert_to('{"head":{"functionName":"f","hitCount":1},"nodes":[{"id":1,"hitCount":3,"callFrame":{}}],"endTime":9}', 'UTF8')),
    ('heapprofile', convert_to(
    '{"head":{"callFrame":{"functionName":"(root)","url":""},"selfSize":0,"id":1,"children":[{"children":[{"callFrame":{"functionName":"",'
    '"url":"a\n","lineNumber":4,"columnNumber":2},"selfSize":3e2,"children":[]}],"selfSize":20,"id":2,"callFrame":{"functionName":"f"}}]},'
    '"samples":[{"size":300,"nodeId":3,"ordinal":1}]}', 'UTF8'));
