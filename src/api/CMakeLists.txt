target_sources(thud PRIVATE
  text_api.cpp
)
