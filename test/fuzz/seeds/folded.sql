INSERT INTO files VALUES ('folded', convert_to(E'# c\nmain;f a 1e3\r\nmain;\\x3b;g 2.0\n 4\nmain -1', 'UTF8'));
