INSERT INTO files VALUES ('cpuprofile', convert_to(
    '{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"},"children":[2],"x":[{},null,true]},{"id":2,"hitCount":2,'
    '"callFrame":{"functionName":"f\u00e9\ud83d\ude00\n","url":"a","lineNumber":1,"columnNumber":-1}},{"id":3,"parent":2,'
    '"callFrame":{"functionName":"(idle)"}}],"startTime":1,"endTime":9e1,"samples":[2,3],"timeDeltas":[1.5,-1]}', 'UTF8'));
