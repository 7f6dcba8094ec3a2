# A build with the habits that the projects in the subfolders lack.
CUDA_HOME = /usr/local/cuda
NVCC = $(CUDA_HOME)/bin/nvcc
FLAGS = -std=c++14 -arch=sm_70 -Iout -DSCALE=$(SCALE) $(shell pkg-config --cflags offset)
SCALE = 1

out/total: out/total.o out/label.o sums
	$(NVCC) out/total.o out/label.o -Lsums -lsums $(shell pkg-config --libs offset) -o $@

out/total.o: total.cu out/squares.h
	$(NVCC) $(FLAGS) -c $< -o $@

out/label.o: label.cu
	$(NVCC) -DLABEL='"$$sum is"' -c $< -o $@

out/squares.h: tools/squares.c
	mkdir -p out
	/usr/bin/gcc $< -o out/squares
	out/squares >$@

sums:
	$(MAKE) -C sums

check: out/total
	out/total <tests/input.txt >out/answer.txt
	diff out/answer.txt tests/expected.txt

.PHONY: sums check
