# llama-cpp-python insists on llama.cpp's library for command-line tools, which takes half the time and is never loaded.
set(LLAMA_BUILD_COMMON OFF)

# Each kind of processor, and the GPU, gets a back end of its own beside the libraries, which is loaded at run time.
set(GGML_NATIVE OFF CACHE BOOL "" FORCE)
set(GGML_BACKEND_DL ON CACHE BOOL "" FORCE)
set(GGML_CPU_ALL_VARIANTS ON CACHE BOOL "" FORCE)
set(CMAKE_INSTALL_BINDIR llama_cpp/lib CACHE PATH "" FORCE)
if(APPLE)  # which gets Metal by itself
    set(CMAKE_INSTALL_RPATH "@loader_path")
else()
    set(CMAKE_INSTALL_RPATH "$ORIGIN")
    set(GGML_VULKAN ON CACHE BOOL "" FORCE)
endif()
