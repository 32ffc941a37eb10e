#version 450
layout(xfb_buffer = 1, xfb_stride = 48) out;
