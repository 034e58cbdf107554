target_sources(thud PRIVATE
  tree.cpp
)
