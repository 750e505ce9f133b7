module interop/shared

go 1.26
