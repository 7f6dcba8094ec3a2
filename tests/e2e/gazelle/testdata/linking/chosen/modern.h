#pragma once
const int kStatus = 0;
