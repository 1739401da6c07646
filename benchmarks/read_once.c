/* The floor for any program that must look at every cell: map a file and add up its 32-bit words.
   usage: read_once FILE */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

int main(int argc, char **argv) {
    struct stat about;
    int file = argc == 2 ? open(argv[1], O_RDONLY) : -1;
    if (file < 0 || fstat(file, &about)) return 2;
    const uint32_t *words = mmap(0, about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (words == MAP_FAILED) return 2;
    uint32_t sum = 0;
    for (long i = 0; i < about.st_size / 4; i++) sum += words[i];
    printf("%u\n", sum);
}
