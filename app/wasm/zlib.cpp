// Stands in for zlib. Only checkpoints call it, and no route can name their files.
#include <zlib.h>

#include <cstdlib>

uLong crc32_z(uLong /*crc*/, const Bytef* /*bytes*/, z_size_t /*count*/) { std::abort(); }
