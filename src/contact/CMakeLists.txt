thud_add_sources(
  bodies.cpp
  impacts.cpp
  loops.cpp
  supports.cpp
  touch.cpp
)
