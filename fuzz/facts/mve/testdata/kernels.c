// Signal and image kernels with strided and indexed accesses, which clang vectorises with gathers and scatters.
#include <stdint.h>

#define EACH(i, n) for (int i = 0; i < (n); i++)

void rgb_to_grey(const uint8_t *restrict rgb, uint8_t *restrict grey, int n) {
  EACH(i, n) grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}
void planes_to_rgb(const uint8_t *r, const uint8_t *g, const uint8_t *b, uint8_t *restrict rgb, int n) {
  EACH(i, n) rgb[3 * i] = r[i], rgb[3 * i + 1] = g[i], rgb[3 * i + 2] = b[i];
}
void palette(const uint8_t *index, const uint32_t *colours, uint32_t *restrict out, int n) {
  EACH(i, n) out[i] = colours[index[i]];
}
void gamma_table(const uint8_t *in, const uint8_t *table, uint8_t *restrict out, int n) {
  EACH(i, n) out[i] = table[in[i]];
}
void expand_law(const uint8_t *in, const int16_t *table, int16_t *restrict out, int n) {
  EACH(i, n) out[i] = table[in[i]];
}
void permute(const float *in, const uint16_t *order, float *restrict out, int n) { EACH(i, n) out[order[i]] = in[i]; }
void decimate(const int32_t *in, int32_t *restrict out, int n) { EACH(i, n) out[i] = in[5 * i]; }
void decimate_by(const int16_t *in, int32_t *restrict out, int n, int m) { EACH(i, n) out[i] = in[m * i + 1]; }
void stuff_zeros(const int32_t *in, int32_t *restrict out, int n) { EACH(i, n) out[7 * i + 2] = in[i]; }
int32_t trace(const int32_t *a, int n) {
  int32_t sum = 0;
  EACH(i, n) sum += a[i * n + i];
  return sum;
}
int32_t column_sum(const int32_t (*a)[24], int column, int rows) {
  int32_t sum = 0;
  EACH(i, rows) sum += a[i][column & 15];
  return sum;
}
void transpose(const int32_t *a, int32_t *restrict b, int rows, int columns) {
  EACH(r, rows) EACH(c, columns) b[c * rows + r] = a[r * columns + c];
}
void multiply(const int32_t *a, const int32_t *b, int32_t *restrict c, int n, int m, int l) {
  EACH(i, n) EACH(j, m) {
    int32_t sum = 0;
    EACH(k, l) sum += a[i * l + k] * b[k * m + j];
    c[i * m + j] = sum;
  }
}
void multiply_q15(const int16_t *a, const int16_t *b, int16_t *restrict c, int n, int m, int l) {
  EACH(i, n) EACH(j, m) {
    int32_t sum = 0;
    EACH(k, l) sum += a[i * l + k] * b[k * m + j];
    c[i * m + j] = sum >> 15;
  }
}
struct point {
  int32_t x, y, z;
};
void translate(struct point *p, int n, int32_t dx, int32_t dz) { EACH(i, n) p[i].x += dx, p[i].z += dz; }
void walk(const int32_t *in, int32_t *restrict out, int n) {
  for (; n > 0; n--, in += 3)
    *out++ = in[0] + in[1];
}
void clip_channel(int32_t *samples, const int32_t *restrict limit, int n) {
  EACH(i, n) if (samples[6 * i] > limit[i]) samples[6 * i] = limit[i];
}
int32_t sparse_dot(const int32_t *values, const int32_t *columns, const int32_t *x, int n) {
  int32_t sum = 0;
  EACH(i, n) sum += values[i] * x[columns[i] & 255];
  return sum;
}
void odd_samples(const int8_t *in, int32_t *restrict out, int n) { EACH(i, n) out[i] = in[8 * i + 1] - in[8 * i + 3]; }
void last_of_row(const int32_t *in, int32_t *restrict out, int n) { EACH(i, n) out[i] = in[31 * i + 30]; }
