// Counts what a thread does to the heap and to mutexes. The linker routes those calls through trap.cpp.
#pragma once

namespace thud::test {

struct Trapped {
  int allocations = 0;
  int frees = 0;
  int locks = 0;
};

extern thread_local Trapped* trapped;

template <typename Work>
void trap(Trapped& counts, Work work) {
  trapped = &counts;
  work();
  trapped = nullptr;
}

}  // namespace thud::test
