target_sources(thud PRIVATE
  record_writer.cpp
  recorder.cpp
)
