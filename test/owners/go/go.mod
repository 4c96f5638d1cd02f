module github.com/acme/shop

go 1.19

require example.com/digest v1.2.0
