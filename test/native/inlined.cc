// Spends its time in code that is inlined several deep, here and in a shared object.
#include <cstdio>
#include <ctime>
#include <vector>

namespace shop {

template <typename T> struct Mixer {
  T state;
  __attribute__((always_inline)) void stir(T value) { state = (state ^ value) * 6364136223846793005ULL + (state >> 7); }
};

__attribute__((always_inline)) inline unsigned long checksum(const std::vector<unsigned long> &items) {
  Mixer<unsigned long> mixer{items.size()};
  for (unsigned long item : items)
    mixer.stir(item);
  return mixer.state;
}

unsigned long audit(const std::vector<unsigned long> &items);

#ifdef LIBRARY
unsigned long audit(const std::vector<unsigned long> &items) { return checksum(items) + 1; }
#else
static __attribute__((noinline)) unsigned long price(std::vector<unsigned long> &items, int round) {
  for (unsigned long &item : items)
    item = item * 31 + round;
  return checksum(items);
}

__attribute__((always_inline)) inline unsigned long checkout(std::vector<unsigned long> &items, int round) {
  unsigned long total = price(items, round);
  return total ^ audit(items);
}
#endif

} // namespace shop

#ifndef LIBRARY
int main() {
  std::vector<unsigned long> items(100000);
  unsigned long total = 0;
  for (int round = 0; std::clock() < CLOCKS_PER_SEC / 3; round++)
    total += shop::checkout(items, round);
  std::printf("%lu\n", total);
}
#endif
