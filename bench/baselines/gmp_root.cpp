// Baseline: GMP's own cost of the one square root that Wythoff's game needs, and of printing an answer.
// Usage: gmp_root DIGITS COUNT prints COUNT numbers of DIGITS digits.
#include <gmpxx.h>

#include <iostream>
#include <string>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  mpz_class k;
  mpz_ui_pow_ui(k.get_mpz_t(), 7, std::stoul(argv[1]) * 1000 / 845);
  const mpz_class root = sqrt(5 * k * k);
  for (int i = std::stoi(argv[2]); i > 0; --i) std::cout << root + i << '\n';
}
