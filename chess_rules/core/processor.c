/* Asks the processor whether it can run the other compiled modules, which are built with -mpopcnt.
 * This one is built without that flag, so it loads anywhere. */

#include <Python.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

static PyObject *lacks_popcnt(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
#ifdef __x86_64__
    unsigned int eax, ebx, ecx, edx;
    return PyBool_FromLong(!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_POPCNT));
#else
    Py_RETURN_FALSE;
#endif
}

static PyMethodDef functions[] = {{"lacks_popcnt", lacks_popcnt, METH_NOARGS, NULL}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "chess_rules.core.processor",
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit_processor(void) { return PyModuleDef_Init(&definition); }
