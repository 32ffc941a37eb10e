cmake_minimum_required(VERSION 3.21)
project(ShaleRenderExample LANGUAGES CXX)

find_package(Shale REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(render Render.cpp)
target_compile_features(render PRIVATE cxx_std_20)
target_link_libraries(render PRIVATE Shale::shale Vulkan::Vulkan)
