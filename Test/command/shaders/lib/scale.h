static const float Scale = 1;
