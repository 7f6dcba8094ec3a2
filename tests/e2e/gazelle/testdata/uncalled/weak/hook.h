#pragma once

int Hook();
int Run();
