float main(float level : LEVEL) : SV_Target {
    if (level > 1)
        level = 0.5;
    return level;
}
