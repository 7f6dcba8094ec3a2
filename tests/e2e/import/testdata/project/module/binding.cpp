#include <Python.h>

int count_lanes();

static PyMethodDef methods[] = {{"count", [](PyObject*, PyObject*) { return PyLong_FromLong(count_lanes()); }, METH_NOARGS, nullptr}, {}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "lanes", nullptr, -1, methods};

PyMODINIT_FUNC PyInit_lanes() { return PyModule_Create(&module); }
