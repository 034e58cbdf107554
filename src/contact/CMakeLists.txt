target_sources(thud_objects PRIVATE
  bodies.cpp
  impacts.cpp
  loops.cpp
  supports.cpp
  touch.cpp
)
