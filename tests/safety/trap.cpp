#include "trap.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace thud::test {

thread_local Trapped* trapped = nullptr;

namespace {

void count(int Trapped::*what) {
  if (trapped != nullptr) ++(trapped->*what);
}

}  // namespace
}  // namespace thud::test

using thud::test::count;
using thud::test::Trapped;

extern "C" {
void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t items, std::size_t size);
void* __real_realloc(void* block, std::size_t size);
void __real_free(void* block);
int __real_pthread_mutex_lock(pthread_mutex_t* mutex);

void* __wrap_malloc(std::size_t size) { return count(&Trapped::allocations), __real_malloc(size); }
void* __wrap_calloc(std::size_t items, std::size_t size) {
  return count(&Trapped::allocations), __real_calloc(items, size);
}
void* __wrap_realloc(void* block, std::size_t size) {
  return count(&Trapped::allocations), __real_realloc(block, size);
}
void __wrap_free(void* block) { return count(&Trapped::frees), __real_free(block); }
int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  return count(&Trapped::locks), __real_pthread_mutex_lock(mutex);
}
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  count(&Trapped::allocations);
  void* block = nullptr;
  if (posix_memalign(&block, std::max(static_cast<std::size_t>(alignment), sizeof block), size) != 0)
    throw std::bad_alloc();
  return block;
}

void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return __wrap_malloc(size); }
void operator delete(void* block) noexcept { __wrap_free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { __wrap_free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { __wrap_free(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  __wrap_free(block);
}
