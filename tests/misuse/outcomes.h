// What the headers promise for each fault.
#ifndef KN_MISUSE_OUTCOMES_H
#define KN_MISUSE_OUTCOMES_H

#include "spoil.h"

/// Besides these, an outcome may be a status: the call reports it once, gives it or its neutral value, and
/// changes nothing.
enum {
    IGNORED = -1,   ///< No report, no change, and KN_OK or the neutral value.
    ACCEPTED = -2,  ///< The value has a meaning, or does not matter: no report.
    UNKNOWABLE = -3 ///< No call could tell, as with a count that is larger than its array. It is not tried.
};

/// False for getters, and for others that ignore what is wrong.
bool can_fail(const api_function *function);

/// `good_bits` are those that the example has there.
int outcome_of(const api_function *function, const char *path, const api_type *type, fault kind,
               int64_t good_bits);

bool names_its_source(const api_function *function, const char *message);

/// Writes it over zeros.
void write_neutral_value(const api_function *function, void *result);

/// Fails the test if an exception was never needed, so that none hides a fault.
void assert_every_exception_was_used(void);

#endif
