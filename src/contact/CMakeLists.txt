target_sources(thud PRIVATE
  bodies.cpp
  impacts.cpp
  loops.cpp
  supports.cpp
  touch.cpp
)
