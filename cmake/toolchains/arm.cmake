# 64-bit Arm Linux with Debian's cross compiler. Tests run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

set(thud_platform arm)
include(${CMAKE_CURRENT_LIST_DIR}/cross-prefix.cmake)
set(thud_cross_libraries ${THUD_CROSS_PREFIX}/usr/lib/aarch64-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath-link,\"${thud_cross_libraries}\"")
set(ENV{PKG_CONFIG_LIBDIR} ${thud_cross_libraries}/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${THUD_CROSS_PREFIX})
