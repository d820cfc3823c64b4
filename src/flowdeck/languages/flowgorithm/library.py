"""The functions that a written file is given, where Flowgorithm has nothing that does the same."""

from functools import cache

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode.reader import read_as_written

# Each is named after its operation. One that ends in _real is for the Reals that its namesake can't take.
FOR_EITHER_NUMBER = """
// The remainder, with the sign of b.
Function {kind} modulo{ending}({kind} a, {kind} b)
    Declare {kind} rest = wholeRemainder(a, b)
    If (rest < 0 AND b > 0) OR (rest > 0 AND b < 0) Then
        Set rest = rest + b
    End If
    Return rest
End Function

Function {kind} largest{ending}({kind} a, {kind} b)
    If b > a Then
        Return b
    End If
    Return a
End Function

Function {kind} smallest{ending}({kind} a, {kind} b)
    If b < a Then
        Return b
    End If
    Return a
End Function
"""
FOR_EITHER_CASE = """
// Changes only the letters of the English alphabet.
Function String {name}(String text)
    Declare String changed = ""
    Declare Integer i, code
    For i = 0 To length(text) - 1
        Set code = characterCode(text[i])
        If code >= {first} AND code <= {last} Then
            Set code = code {sign} 32
        End If
        Set changed = changed & character(code)
    End For
    Return changed
End Function
"""
OTHERS = """
Function Integer floor(Real number)
    Declare Integer whole = toInteger(number)
    If whole > number Then
        Set whole = whole - 1
    End If
    Return whole
End Function

Function Integer ceil(Real number)
    Return -floor(-number)
End Function

// A half goes away from 0.
Function Integer roundHalfUp(Real number)
    Return toInteger(toFixed(number, 0))
End Function

// Flowgorithm makes 0.1 + 0.2 a hair more than 0.3. This takes such an error off.
Function Real asDecimal(Real number)
    Declare Real nearest = toReal(toFixed(number, 6))
    If abs(number - nearest) < 0.0000000001 + abs(number) / 10 ^ 12 Then
        Return nearest
    End If
    Return number
End Function

// A half goes to the even number.
Function Integer round(Real number)
    Declare Integer whole = floor(number)
    If number - whole > 0.5 OR (number - whole == 0.5 AND whole MOD 2 != 0) Then
        Set whole = whole + 1
    End If
    Return whole
End Function

// A number's text, with a comma between the thousands.
Function String withCommas(String number)
    Declare String shown = ""
    Declare Integer i, point = length(number)
    For i = 0 To length(number) - 1
        If number[i] == "." Then
            Set point = i
        End If
    End For
    For i = 0 To length(number) - 1
        If shown != "" AND shown != "-" AND i < point AND (point - i) MOD 3 == 0 Then
            Set shown = shown & ","
        End If
        Set shown = shown & number[i]
    End For
    Return shown
End Function

Function String currencyFormat(Real amount)
    If amount < 0 Then
        Return "-" & currencyFormat(-amount)
    End If
    Return "$" & withCommas(toFixed(amount, 2))
End Function

Function String padLeft(String text, Integer width)
    Return repeat(" ", width - length(text)) & text
End Function

Function String padRight(String text, Integer width)
    Return text & repeat(" ", width - length(text))
End Function

Function String repeat(String text, Integer times)
    Declare String whole = ""
    Declare Integer i
    For i = 1 To times
        Set whole = whole & text
    End For
    Return whole
End Function

Function String substring(String text, Integer first, Integer last)
    Declare String piece = ""
    Declare Integer i
    For i = first To last
        Set piece = piece & text[i]
    End For
    Return piece
End Function

Function Boolean contains(String text, String sought)
    Declare Boolean found = False
    Declare Integer i
    For i = 0 To length(text) - length(sought)
        If substring(text, i, i + length(sought) - 1) == sought Then
            Set found = True
        End If
    End For
    Return found
End Function

// Without spaces or tabs at either end.
Function String trim(String text)
    Declare Integer first = length(text), last = -1, i
    For i = 0 To length(text) - 1
        If characterCode(text[i]) > 32 Then
            If last < 0 Then
                Set first = i
            End If
            Set last = i
        End If
    End For
    Return substring(text, first, last)
End Function

Function Boolean isDigit(String text)
    Declare Boolean digits = text != ""
    Declare Integer i
    For i = 0 To length(text) - 1
        If characterCode(text[i]) < 48 OR characterCode(text[i]) > 57 Then
            Set digits = False
        End If
    End For
    Return digits
End Function

Function Boolean isInteger(String text)
    Declare String digits = trim(text)
    If digits != "" Then
        If digits[0] == "-" OR digits[0] == "+" Then
            Set digits = substring(digits, 1, length(digits) - 1)
        End If
    End If
    Return isDigit(digits)
End Function
"""


@cache
def functions() -> dict[str, t.Routine]:
    texts = (
        FOR_EITHER_NUMBER.format(kind="Integer", ending=""),
        FOR_EITHER_NUMBER.format(kind="Real", ending="_real"),
        FOR_EITHER_CASE.format(name="toUpper", first=97, last=122, sign="-"),
        FOR_EITHER_CASE.format(name="toLower", first=65, last=90, sign="+"),
        OTHERS,
    )
    return {function.name: function for function in read_as_written("".join(texts), "library").functions}
