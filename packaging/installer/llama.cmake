# llama-cpp-python insists on llama.cpp's library for command-line tools, which takes half the time and is never loaded.
set(LLAMA_BUILD_COMMON OFF)
