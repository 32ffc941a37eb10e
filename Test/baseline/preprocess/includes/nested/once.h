#pragma once
#include "../guarded.h"
int once;
