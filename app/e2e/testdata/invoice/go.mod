module invoice

go 1.22
