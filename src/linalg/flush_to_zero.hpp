#pragma once

namespace nacre {

/// While it lives, this thread takes subnormal numbers as zero. The entries of a factor decay
/// exponentially with distance, and x86 processors can be a hundred times slower on subnormal ones.
class FlushToZero {
 public:
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
#ifdef __x86_64__
  FlushToZero() {
    __builtin_ia32_ldmxcsr(saved_ | flush_results | flush_operands);
  }
  ~FlushToZero() {
    __builtin_ia32_ldmxcsr(saved_);
  }

 private:
  static constexpr unsigned flush_results = 0x8000;
  static constexpr unsigned flush_operands = 0x40;
  unsigned saved_ = __builtin_ia32_stmxcsr();
#else
  FlushToZero() = default;
#endif
};

}  // namespace nacre
