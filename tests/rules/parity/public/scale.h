#pragma once

void LaunchProduct(int* out);
int DeviceProduct();
int GeneratedValue();
