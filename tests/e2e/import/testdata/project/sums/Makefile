libsums.a: sums.o
	ar rcs $@ $^

sums.o: sums.cu
	nvcc -c $<
