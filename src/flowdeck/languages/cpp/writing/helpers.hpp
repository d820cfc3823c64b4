// Ends the program, and says why.
void stop(const std::string& reason) {
    std::cerr << "Stopped: " << reason << std::endl;
    std::exit(1);
}

// An Integer or a Real. It remembers which, since 5 and 5.0 are displayed differently.
struct Number {
    double value;
    bool is_whole;

    Number(double value, bool is_whole) : value(is_whole ? value + 0.0 : value), is_whole(is_whole) {
        if (is_whole && std::fabs(value) > 9e15) {
            throw std::overflow_error("an Integer grew too large");
        }
    }
    Number(int value = 0) : Number(value, true) {}
    Number(long long value) : Number(value, true) {}
    Number(double value) : Number(value, false) {}
    friend Number operator+(Number a, Number b) { return {a.value + b.value, a.is_whole && b.is_whole}; }
    friend bool operator<(Number a, Number b) { return a.value < b.value; }
    friend bool operator==(Number a, Number b) { return a.value == b.value; }
};

// Adds two numbers.
Number plus(Number a, Number b) {
    return Number(a.value + b.value, a.is_whole && b.is_whole);
}

// Takes the second number from the first.
Number minus(Number a, Number b) {
    return Number(a.value - b.value, a.is_whole && b.is_whole);
}

// Multiplies two numbers.
Number times(Number a, Number b) {
    return Number(a.value * b.value, a.is_whole && b.is_whole);
}

// Reads a line from the keyboard.
std::string read_line() {
    std::string line;
    if (!std::getline(std::cin, line)) {
        stop("the input has ended");
    }
    for (char letter : line) {
        if ((letter & 128) != 0) {  // part of a character such as an accented letter
            std::cerr << "Warning: only plain English letters are understood." << std::endl;
            break;
        }
    }
    return line;
}

// Opens a file, or stops the program.
std::fstream open_file(const std::string& name, std::ios::openmode mode) {
    std::fstream file(name, mode);
    if (!file) {
        stop(name + " cannot be opened");
    }
    return file;
}

// Reads a line from the file.
std::string next_line(std::fstream& file) {
    std::string line;
    if (!std::getline(file, line)) {
        stop("the file has no more to read");
    }
    return line.substr(0, line.find('\r'));
}

// Gives the whole number that the text spells.
Integer to_integer(const std::string& text) {
    std::istringstream stream(text);
    long long number = 0;
    stream >> number;
    if (number > 1000000000 || number < -1000000000) {
        stop(text + " is too large");
    }
    std::string rest;
    if (!stream || stream >> rest) {
        throw std::invalid_argument(text + " is not a whole number");
    }
    return number;
}

// Gives the number that the text spells.
double to_real(const std::string& text) {
    std::istringstream stream(text);
    double number = 0;
    std::string rest;
    if (!(stream >> number) || stream >> rest) {
        throw std::invalid_argument(text + " is not a number");
    }
    return number;
}

// Gives the Integer or the Real that the text spells.
Number to_number(const std::string& text) {
    if (text.find_first_of("eE") != std::string::npos) {
        stop(text + " is not a plain number");
    }
    return Number(to_real(text), text.find('.') == std::string::npos);
}

// Says whether the text is a number, with at most so many decimal points.
bool is_number(const std::string& text, int points) {
    std::string digits = trim(text);
    if (digits[0] == '+' || digits[0] == '-') {
        digits.erase(0, 1);
    }
    if (points > 0 && digits.find('.') != std::string::npos) {
        digits.erase(digits.find('.'), 1);
    }
    return !digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos;
}

// Gives the number without its fraction.
Integer whole_part(double number) {
    if (!(std::fabs(number) <= 1e9)) {
        stop("the number is too large");
    }
    return static_cast<Integer>(number);
}

// Gives the number, or stops the program if it has a fraction.
Integer whole_number(double number) {
    if (number != std::floor(number)) {
        stop("a number with a fraction goes into an INTEGER");
    }
    return whole_part(number);
}

// Adds, or stops the program if the sum is too large.
Integer add(Integer a, Integer b) {
    if (std::fabs(static_cast<double>(a) + b) > 9.2e18) {
        stop("an Integer grew too large");
    }
    return a + b;
}

// Multiplies, or stops the program if the product is too large.
Integer multiply(Integer a, Integer b) {
    if (std::fabs(static_cast<double>(a) * b) > 9.2e18) {
        stop("an Integer grew too large");
    }
    return a * b;
}

// Raises an Integer to a power.
Integer power(Integer base, Integer exponent) {
    if (exponent < 0) {
        stop("an Integer to a negative power is not an Integer");
    }
    Integer result = 1;
    for (Integer i = 0; i < exponent; i++) {
        result = multiply(result, base);
    }
    return result;
}

// Gives the number, or stops the program if it is 0.
Integer divisor(Integer number) {
    if (number == 0) {
        throw std::domain_error("division by zero");
    }
    return number;
}

// Gives the number, or stops the program if it is 0.
double real_divisor(double number) {
    if (number == 0) {
        throw std::domain_error("division by zero");
    }
    return number;
}

// Like a % b, but with the sign of b.
Integer modulo(Integer a, Integer b) {
    const Integer rest = a % divisor(b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// Like a / b, but rounded down even if it is negative.
Integer floor_divide(Integer a, Integer b) {
    const Integer rest = a % divisor(b);
    return rest != 0 && (rest < 0) != (b < 0) ? a / b - 1 : a / b;
}

// Gives what is left of a division, with the sign of b.
double real_modulo(double a, double b) {
    const double rest = std::fmod(a, real_divisor(b));
    return std::copysign(rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest, b);
}

// Divides, and rounds down.
double real_floor_divide(double a, double b) {
    return std::copysign(std::round((a - real_modulo(a, b)) / b), a / b);
}

// Rounds the number as it is written, so that 2.675 becomes 2.68.
double round_to(double number, int places) {
    int written = 0;
    while (std::fabs(number) < 1e15 && std::atof(fixed_text(number, written).c_str()) != number) {
        written++;
    }
    const std::string digits = fixed_text(number, written) + "e" + std::to_string(places);
    const double shifted = std::atof(digits.c_str());
    return std::fabs(shifted) < 1e15 ? std::round(shifted) / std::pow(10, places) : number;
}

// C++ makes 0.1 + 0.2 a hair more than 0.3. This takes such an error off.
double as_decimal(double number) {
    if (number == std::floor(number)) {
        return number;
    }
    const double six_places = std::atof(fixed_text(number, 6).c_str()) + 0.0;
    const bool is_left_over = std::fmod(number * std::pow(2, 64), 1) == 0;  // as from 0.1 + 0.2 - 0.3
    if (std::fabs(number - six_places) < 1e-9 && (six_places != 0 || is_left_over)) {
        return six_places;
    }
    std::ostringstream stream;
    stream << std::setprecision(12) << number;
    const double twelve_digits = std::atof(stream.str().c_str());
    return std::fabs(number - twelve_digits) < std::fabs(number) * 1e-14 ? twelve_digits : number;
}

// Gives a whole number from low to high, by chance.
Integer random_between(Integer low, Integer high) {
    return low + std::rand() % (high - low + 1);
}

// Gives the number with all its digits, like 2.0 or 0.1.
std::string to_text(double number) {
    const bool is_plain = number == 0 || (std::fabs(number) >= 1e-4 && std::fabs(number) < 1e16);
    for (int places = is_plain ? 1 : 0; places <= 20; places++) {  // until there are enough to give the number back
        std::ostringstream stream;
        if (is_plain) {
            stream << std::fixed;
        } else {
            stream << std::scientific;
        }
        stream << std::setprecision(places) << number;
        std::string text = stream.str();
        const auto power = text.find('e');
        if (power != std::string::npos && std::fabs(std::atof(text.c_str())) < std::fabs(number)) {
            text[power - 1] += text[power - 1] < '9' ? 1 : 0;  // just above a power of 2, the doubles are further apart
        }
        if (std::atof(text.c_str()) == number) {
            return text;
        }
    }
    return "nan";
}

// Gives the number with a decimal point, unless it is an Integer.
std::string to_text(Number number) {
    return number.is_whole ? std::to_string(static_cast<long long>(number.value)) : to_text(number.value);
}

// Gives the number's digits.
std::string to_text(Integer number) {
    return std::to_string(number);
}

// Gives True or False.
std::string to_text(bool value) {
    return value ? "True" : "False";
}

// Gives the text in quotes, as a list shows it.
std::string to_text(const std::string& text) {
    const bool has_only_single = text.find('\'') != std::string::npos && text.find('"') == std::string::npos;
    const char quote = has_only_single ? '"' : '\'';
    std::string quoted(1, quote);
    for (char letter : text) {
        const auto place = std::string("\n\t\r").find(letter);
        if (letter == quote || letter == '\\' || place != std::string::npos) {
            quoted += '\\';
        }
        quoted += place == std::string::npos ? letter : "ntr"[place];
    }
    return quoted + quote;
}

// Gives the items in square brackets.
template <typename T>
std::string to_text(const std::vector<T>& items) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ", ") + to_text(item);
    }
    return "[" + text + "]";
}

// Gives the items in round brackets.
template <typename... T>
std::string to_text(const std::tuple<T...>& items) {
    const auto joined = [](const auto&... item) { return (... + (", " + to_text(item))); };
    return "(" + std::apply(joined, items).substr(2) + (sizeof...(T) == 1 ? ",)" : ")");
}

// Gives the number with so many decimal places.
std::string fixed_text(double number, int places) {
    std::ostringstream stream;
    stream << std::fixed << std::setprecision(places) << number;
    return stream.str();
}

// Puts commas between the thousands.
std::string with_commas(std::string digits) {
    const int first = digits[0] == '-' ? 1 : 0;
    for (int i = static_cast<int>(std::min(digits.find('.'), digits.size())) - 3; i > first; i -= 3) {
        digits.insert(i, ",");
    }
    return digits;
}

// Gives the amount like $1,234.50.
std::string currency_format(double amount) {
    return (amount < 0 ? "-$" : "$") + with_commas(fixed_text(round_to(std::fabs(amount), 2), 2));
}

// Fills the text out to the width. `side` is '<' for text on the left, '>' or '^'.
std::string padded(const std::string& text, Integer width, char side, char fill) {
    const Integer length = static_cast<Integer>(text.size());
    const Integer spare = width > length ? width - length : 0;
    const Integer before = side == '<' ? 0 : side == '>' ? spare : spare / 2;
    return std::string(before, fill) + text + std::string(spare - before, fill);
}

// Gives the text without spaces at either end.
std::string trim(const std::string& text) {
    const std::string spaces = " \t\n\r\f\v";
    const auto first = text.find_first_not_of(spaces);
    if (first == std::string::npos) {
        return "";
    }
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

// Gives the text in capitals.
std::string to_upper(std::string text) {
    for (char& letter : text) {
        if (letter >= 'a' && letter <= 'z') {
            letter += 'A' - 'a';
        }
    }
    return text;
}

// Gives the text in small letters.
std::string to_lower(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return text;
}

// Gives the text with a capital at the start of each word.
std::string to_title(std::string text) {
    bool is_in_word = false;
    for (char& letter : text) {
        const int code = letter & 255;
        letter = is_in_word ? std::tolower(code) : std::toupper(code);
        is_in_word = std::isalpha(code);
    }
    return text;
}

// Gives the character that has this code.
std::string character(Integer code) {
    if (code < 0 || code > 127) {
        stop("only the characters of plain English have a code here");
    }
    return std::string(1, static_cast<char>(code));
}

// Says whether the text has characters, and all of them are among those allowed.
bool has_only(const std::string& text, const std::string& allowed) {
    return !text.empty() && text.find_first_not_of(allowed) == std::string::npos;
}

// Gives the characters from first to last.
std::string substring(const std::string& text, Integer first, Integer last) {
    if (first < 0 || last >= static_cast<Integer>(text.size())) {
        throw std::out_of_range("the positions are not all inside the text");
    }
    return first > last ? "" : text.substr(first, last - first + 1);
}

// Gives the text with each `old` replaced.
std::string replace_all(std::string text, const std::string& old, const std::string& fresh) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size() + old.empty())) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

// Gives the text's words.
std::vector<std::string> words_in(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

// Gives the pieces between the separators.
std::vector<std::string> split(std::string text, const std::string& separator) {
    std::vector<std::string> pieces;
    for (auto at = text.find(separator); at != std::string::npos && !separator.empty(); at = text.find(separator)) {
        pieces.push_back(text.substr(0, at));
        text.erase(0, at + separator.size());
    }
    pieces.push_back(text);
    return pieces;
}

// Gives the texts, with the separator between them.
std::string join(const std::string& separator, const std::vector<std::string>& texts) {
    std::string joined;
    for (std::size_t i = 0; i < texts.size(); i++) {
        joined += (i == 0 ? "" : separator) + texts[i];
    }
    return joined;
}

// Gives the subscript that a position stands for. One below 0 counts from the end.
template <typename Items>
Integer subscript(const Items& items, Integer position) {
    return position < 0 ? position + static_cast<Integer>(items.size()) : position;
}

// Gives the items from start, up to but not including before. A position below 0 counts from the end.
template <typename Items>
Items part(const Items& items, Integer start, Integer before) {
    const Integer size = static_cast<Integer>(items.size());
    const Integer first = start < 0 ? start + size : start;
    const Integer end = before < 0 ? before + size : before;
    Items some;
    for (Integer i = first < 0 ? 0 : first; i < end && i < size; i++) {
        some.push_back(items.at(i));
    }
    return some;
}

// Gives the whole numbers from start, up to but not including before.
std::vector<Integer> numbers(Integer start, Integer before, Integer step) {
    std::vector<Integer> all;
    for (Integer number = start; divisor(step) > 0 ? number < before : number > before; number += step) {
        all.push_back(number);
    }
    return all;
}

// Gives the items so many times over.
template <typename Items>
Items repeated(const Items& items, Integer count) {
    Items all;
    for (Integer i = 0; i < count; i++) {
        for (const auto& item : items) {
            all.push_back(item);
        }
    }
    return all;
}

// Gives the items, last first.
template <typename Items>
Items backwards(const Items& items) {
    Items all;
    for (Integer i = static_cast<Integer>(items.size()) - 1; i >= 0; i--) {
        all.push_back(items.at(i));
    }
    return all;
}

// Gives the items in order.
template <typename T>
std::vector<T> sorted(std::vector<T> items) {
    std::stable_sort(items.begin(), items.end());
    return items;
}

// Gives the position of the first such item, or -1.
template <typename T>
Integer position_of(const std::vector<T>& items, const T& sought) {
    for (Integer i = 0; i < static_cast<Integer>(items.size()); i++) {
        if (items.at(i) == sought) {
            return i;
        }
    }
    return -1;
}

// Gives the position of the first such item, which must be there.
template <typename T>
Integer index_of(const std::vector<T>& items, const T& sought) {
    if (position_of(items, sought) < 0) {
        throw std::invalid_argument("the item is not in the list");
    }
    return position_of(items, sought);
}

// Counts the items that are equal to this one.
template <typename T>
Integer count_of(const std::vector<T>& items, const T& sought) {
    Integer count = 0;
    for (const T& item : items) {
        count += item == sought ? 1 : 0;
    }
    return count;
}

// Adds more items to the end.
template <typename T>
void append_all(std::vector<T>& items, const std::vector<T> more) {
    for (const T& item : more) {
        items.push_back(item);
    }
}

// Puts the items in a random order.
template <typename T>
void shuffle_items(std::vector<T>& items) {
    for (Integer last = static_cast<Integer>(items.size()) - 1; last > 0; last--) {
        const Integer other = random_between(0, last);
        const T item = items.at(last);
        items.at(last) = items.at(other);
        items.at(other) = item;
    }
}

// Removes the item at that position, and gives it.
template <typename T>
T take_out(std::vector<T>& items, Integer position) {
    const T item = items.at(position);
    items.erase(items.begin() + position);
    return item;
}

// Gives the largest item.
template <typename T>
T largest(const std::vector<T>& items) {
    T best = items.at(0);
    for (const T& item : items) {
        if (best < item) {
            best = item;
        }
    }
    return best;
}

// Gives the smallest item.
template <typename T>
T smallest(const std::vector<T>& items) {
    T best = items.at(0);
    for (const T& item : items) {
        if (item < best) {
            best = item;
        }
    }
    return best;
}

// Adds the items up.
template <typename T>
T sum_of(const std::vector<T>& items) {
    T total = 0;
    for (const T& item : items) {
        total = total + item;
    }
    return total;
}

// Adds the numbers up, and makes good what is lost by rounding on the way.
double close_sum(const std::vector<double>& numbers) {
    double total = 0, lost = 0;
    for (double number : numbers) {
        const double next = total + number;
        lost += std::fabs(total) >= std::fabs(number) ? (total - next) + number : (number - next) + total;
        total = next;
    }
    return total + lost;
}
