/* Which part of the stone is being drawn. */
const int WHOLE_SKIN = 0;
const int BROKEN_SKIN = 1;
const int WALL = 2;

layout(std140) uniform Draw {
    int part;
};
