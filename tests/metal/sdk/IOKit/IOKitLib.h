/* The part of IOKit that the Metal back end uses, declared by us from Apple's reference. */
#pragma once

#include <stdint.h>

typedef const void *CFTypeRef;
typedef const struct CFAllocator *CFAllocatorRef;
typedef const struct CFString *CFStringRef;
typedef const struct CFDictionary *CFDictionaryRef;
typedef struct CFDictionary *CFMutableDictionaryRef;

typedef unsigned mach_port_t;
typedef mach_port_t io_service_t;

#define MACH_PORT_NULL 0
#define kIOServicePlane "IOService"

CFMutableDictionaryRef IOServiceMatching(const char *name);
io_service_t IOServiceGetMatchingService(mach_port_t main_port, CFDictionaryRef consumed_matching);
CFTypeRef IORegistryEntrySearchCFProperty(io_service_t entry, const char *plane, CFStringRef key,
                                          CFAllocatorRef allocator, uint32_t options);
int IOObjectRelease(io_service_t object);
