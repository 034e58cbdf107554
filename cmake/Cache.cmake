# Where `./run build --all` keeps what Debian does not install.
if(DEFINED ENV{XDG_CACHE_HOME})
  set(THUD_CACHE_DIR $ENV{XDG_CACHE_HOME}/thud)
else()
  set(THUD_CACHE_DIR $ENV{HOME}/.cache/thud)
endif()
