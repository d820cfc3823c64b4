"""The standard library's names that a run knows, and the headers that a program must include for them."""

from flowdeck.languages.cpp.library.exceptions import STANDARD

NAMES_IN = {
    "iostream": "cin cout cerr clog",
    "ios": """endl flush ws fixed scientific defaultfloat left right showpoint noshowpoint showpos noshowpos boolalpha
        noboolalpha istream ostream ios ios_base streamsize""",
    "iomanip": "setw setprecision setfill setiosflags resetiosflags",
    "fstream": "ifstream ofstream fstream",
    "sstream": "stringstream istringstream ostringstream",
    "string": "string getline stoi stol stoll stod to_string size",
    "stdexcept": " ".join(STANDARD),
    "vector": "vector",
    "limits": "numeric_limits",
    "algorithm": "sort stable_sort reverse transform",
    "utility": "swap min max",
    "cmath": """sqrt cbrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh fabs pow fmod
        atan2 hypot floor ceil trunc round M_PI M_E""",
    "cstdlib": "abs rand srand exit system atoi atof RAND_MAX EXIT_SUCCESS EXIT_FAILURE",
    "cctype": "isdigit isalpha isalnum isupper islower isspace ispunct isprint toupper tolower",
    "cstring": "strlen strcpy strcat strcmp",
    "cstdio": "printf EOF",
    "ctime": "time",
    "unistd.h": "sleep",
    "climits": "INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN UINT_MAX",
    "cfloat": "DBL_MAX DBL_MIN FLT_MAX",
}
HEADER_OF = {name: header for header, names in NAMES_IN.items() for name in names.split()}
# These are found by their arguments' types, even without `std::`.
FOUND_BY_ARGUMENTS = ("getline", "stoi", "stol", "stoll", "stod", "size", "sort", "reverse", "swap")

# What else g++'s headers bring with them.
WITH_STRING = ("string", "utility", "cstdlib", "cstdio", "cctype")
WITH_STREAMS = (*WITH_STRING, "ios", "ctime", "stdexcept")
BRINGS = {
    **dict.fromkeys(("iostream", "fstream", "sstream", "istream", "ostream", "ios"), WITH_STREAMS),
    **dict.fromkeys(("cmath", "algorithm", "vector"), ("utility", "cstdlib")),
    **dict.fromkeys("cassert cstddef cstdint climits cfloat cctype cstring cstdio cstdlib ctime limits".split(), ()),
    "iomanip": (*WITH_STREAMS, "sstream"),
    "string": WITH_STRING,
    "cmath": ("utility", "cstdlib", "limits"),
}
C_HEADERS = {f"{name[1:]}.h": name for name in BRINGS if name.startswith("c")}
# Headers that exist, but that may bring in anything.
OTHERS = frozenset(
    """any array bits/stdc++.h bitset cerrno chrono clocale complex conio.h cwchar deque exception filesystem functional
    iterator list locale locale.h map memory new numeric optional pch.h queue random regex set stack stdafx.h stdexcept
    string_view thread tuple type_traits typeinfo unistd.h unordered_map unordered_set utility windows.h""".split()
)
# Names of the library that are not functions or types, and that a run doesn't know.
OTHER_VALUES = frozenset(
    """dec errno hex hexfloat internal noshowbase noskipws nothrow nouppercase oct showbase skipws stderr stdin stdout
    unitbuf uppercase wcin wcout ends""".split()
)
