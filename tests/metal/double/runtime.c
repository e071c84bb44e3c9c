/* Just enough of an Objective-C runtime for ARC code that clang built with -fobjc-runtime=objfw.
 * No autorelease is elided, so that a missing pool always shows. */
#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Object Object;

typedef struct {
    const char *name, *types;
} Selector;

typedef void Implementation(Object *self, const Selector *selector);

typedef struct {
    const char *name, *types;
    Implementation *implementation;
} Method;

typedef struct {
    void *next;
    int count;
    Method methods[];
} MethodList;

typedef struct {
    int count;
    struct {
        const char *name, *type;
        int offset;
    } variables[];
} VariableList;

typedef struct Class {
    struct Class *meta;
    union {
        const char *parent_name; /* as compiled */
        struct Class *parent;    /* once linked */
    };
    const char *name;
    long version, flags;
    long size; /* as compiled: minus what this class adds to its parent */
    VariableList *variables;
    MethodList *methods;
    void *unused[5];
    long abi_version;
    int **variable_offsets;
} Class;

typedef struct {
    long version, size;
    const char *name;
    struct {
        long selector_count;
        Selector *selectors;
        short class_count, category_count;
        Class *classes[];
    } * symbols;
} Module;

struct Object {
    Class *isa;
};

typedef struct {
    Object *self;
    Class *parent;
} Super;

/* Lies before each allocated object. */
typedef struct {
    _Alignas(16) long references;
} Header;

enum { IS_META = 0x2, IS_LINKED = 0x1000, MAX_CLASSES = 64, MAX_AUTORELEASED = 4096 };

static Class *classes[MAX_CLASSES];
static size_t class_count;
static Object *autoreleased[MAX_AUTORELEASED];
static size_t autoreleased_count, pool_depth;

MAY_LEAVE_FIBER void reject(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("Metal double: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(EXIT_REJECTED);
}

bool setting_is(const char *variable, const char *value)
{
    const char *setting = getenv(variable);
    return setting && strcmp(setting, value) == 0;
}

static Class *class_named(const char *name)
{
    for (size_t i = 0; i < class_count; i++)
        if (strcmp(classes[i]->name, name) == 0)
            return classes[i];
    reject("no class is called %s", name);
}

/* Modules load in any order, so a class finds its parent on first use. */
static void class_link(Class *class)
{
    if (class->flags & IS_LINKED)
        return;
    class->flags |= IS_LINKED;
    long inherited = 0;
    if (class->parent_name) {
        class->parent = class_named(class->parent_name);
        class_link(class->parent);
        class->meta->parent = class->parent->meta;
        inherited = class->parent->size;
    }
    class->size = inherited + labs(class->size);
    for (int i = 0; class->variables && i < class->variables->count; i++) {
        class->variables->variables[i].offset += (int)inherited;
        *class->variable_offsets[i] = class->variables->variables[i].offset;
    }
}

static Implementation *own_method(const Class *class, const char *name)
{
    for (int i = 0; class->methods && i < class->methods->count; i++)
        if (strcmp(class->methods->methods[i].name, name) == 0)
            return class->methods->methods[i].implementation;
    return NULL;
}

static Implementation *method(const Class *class, const char *name)
{
    for (const Class *owner = class; owner; owner = owner->parent) {
        Implementation *found = own_method(owner, name);
        if (found)
            return found;
    }
    reject("%s does not answer %s", class->name, name);
}

static Header *header_of(Object *object)
{
    return (Header *)object - 1;
}

static bool is_counted(const Object *object)
{
    return object && !(object->isa->flags & IS_META) &&
           strcmp(object->isa->name, "NSConstantString") != 0;
}

void *runtime_allocate(void *of_class)
{
    Class *class = of_class;
    Header *header = calloc(1, sizeof *header + (size_t) class->size);
    header->references = 1;
    Object *object = (Object *)(header + 1);
    object->isa = class;
    return object;
}

void runtime_dispose(void *instance)
{
    Object *object = instance;
    for (const Class *class = object->isa; class; class = class->parent) {
        Implementation *release_variables = own_method(class, ".cxx_destruct");
        if (release_variables)
            release_variables(object, NULL);
    }
    free(header_of(object));
}

/* The rest is called by the code that clang generates. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

void __objc_exec_class(Module *module) // NOLINT(bugprone-reserved-identifier)
{
    for (int i = 0; i < module->symbols->class_count; i++) {
        if (class_count == MAX_CLASSES)
            reject("too many classes");
        classes[class_count++] = module->symbols->classes[i];
    }
}

Implementation *objc_msg_lookup(Object *receiver, const Selector *selector)
{
    /* The real runtime answers zero, which a benchmark would report as a very fast kernel. */
    if (!receiver)
        reject("%s was sent to nil", selector->name);
    class_link(receiver->isa->flags & IS_META ? (Class *)receiver : receiver->isa);
    return method(receiver->isa, selector->name);
}

Implementation *objc_msg_lookup_super(const Super *super, const Selector *selector)
{
    return method(super->parent, selector->name);
}

Object *objc_retain(Object *object)
{
    if (is_counted(object))
        header_of(object)->references++;
    return object;
}

void objc_release(Object *object)
{
    enum { WHILE_DYING = 1 << 30 };
    if (!is_counted(object) || --header_of(object)->references > 0)
        return;
    header_of(object)->references = WHILE_DYING;
    method(object->isa, "dealloc")(object, NULL);
}

void objc_storeStrong(Object **variable, Object *object)
{
    Object *old = *variable;
    *variable = objc_retain(object);
    objc_release(old);
}

Object *objc_autorelease(Object *object)
{
    if (!is_counted(object))
        return object;
    if (pool_depth == 0)
        reject("an object was autoreleased outside any pool");
    if (autoreleased_count == MAX_AUTORELEASED)
        reject("autoreleased objects pile up; a loop lacks its pool");
    return autoreleased[autoreleased_count++] = object;
}

Object *objc_retainAutorelease(Object *object)
{
    return objc_autorelease(objc_retain(object));
}

Object *objc_autoreleaseReturnValue(Object *object)
{
    return objc_autorelease(object);
}

Object *objc_retainAutoreleaseReturnValue(Object *object)
{
    return objc_retainAutorelease(object);
}

Object *objc_retainAutoreleasedReturnValue(Object *object)
{
    return objc_retain(object);
}

void *objc_autoreleasePoolPush(void)
{
    pool_depth++;
    return autoreleased + autoreleased_count;
}

void objc_autoreleasePoolPop(void *pool)
{
    while (autoreleased + autoreleased_count > (Object **)pool)
        objc_release(autoreleased[--autoreleased_count]);
    pool_depth--;
}
