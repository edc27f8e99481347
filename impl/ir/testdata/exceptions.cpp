// C++ that makes clang emit exceptions, virtual calls, comdats, atomics, thread-local storage and the like.
#include <atomic>
#include <cstdarg>
#include <stdexcept>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};

struct Square final : Shape {
  explicit Square(double s) : side(s) {
    if (s < 0) throw std::invalid_argument("negative \"side\"\n");
  }
  double area() const override { return side * side; }
  double side;
};

struct Big { long words[9]; unsigned flag : 3; };
typedef float Four __attribute__((vector_size(16)));

std::atomic<int> made;
thread_local int depth = 4;
static std::vector<int> registry(3);
Big consume(Big);

double total(const std::vector<double> &sides) {
  double sum = 0;
  for (double side : sides) {
    try {
      Shape *shape = new Square(side);
      sum += shape->area();
      delete shape;
      made.fetch_add(1, std::memory_order_relaxed);
    } catch (const std::invalid_argument &) {
      registry.push_back(depth++);
    } catch (...) {
      int expected = 0;
      made.compare_exchange_weak(expected, 1);
      throw;
    }
  }
  return sum;
}

long double mixed(int n, ...) {
  va_list list;
  va_start(list, n);
  long double sum = 0.1L;
  Big big = {{n}, 1};
  while (n--) sum += va_arg(list, int) + consume(big).flag;
  va_end(list);
  return sum;
}

int dispatch(const unsigned char *code, Four lanes, _BitInt(77) wide) {
  static void *targets[] = {&&add, &&stop};
  int acc = wide >> 70;
  goto *targets[*code++];
add:
  asm volatile("incl %0" : "+r"(acc) : : "cc");
  acc += (lanes * lanes + 1.5f)[acc & 3];
  goto *targets[*code++];
stop:
  return acc;
}
