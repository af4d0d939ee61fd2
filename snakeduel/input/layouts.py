"""For the common layouts with no Latin letters, the key of a US keyboard that each letter is on.

For example, the Russian letter ц is on the W key, so it steers as W does.
"""

import unicodedata

_PLACES = "qwertyuiop asdfghjkl zxcvbnm"
# A dot is a key that types no letter, or one that another row already covers.
_LAYOUTS = {
    "Russian": "йцукенгшщз фывапролд ячсмить",
    "Ukrainian and Belarusian": "........ў. .і....... .......",
    "Greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "Hebrew": ".׳קראטוןםפ שדגכעיחלך זסבהנמצ",
    "Arabic": "ضصثقفغعهخح شسيبلاتنم ئءؤر.ىة",
    "Persian": ".......... ..ی...... ظطز.ذدپ",
    "Thai": "ๆไำพะัีรนย ฟหกดเ้่าส ผปแอิืท",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
    "Korean, with Shift": "ㅃㅉㄸㄲㅆ...ㅒㅖ ......... .......",
    "Zhuyin": "ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ ㄇㄋㄎㄑㄕㄘㄨㄜㄠ ㄈㄌㄏㄒㄖㄙㄩ",
    "Japanese kana": "たていすかんなにらせ ちとしはきくまのり つさそひこみも",
}
_LATIN = {
    letter: place
    for letters in _LAYOUTS.values()
    for letter, place in zip(letters, _PLACES, strict=True)
    if not letter.isascii()
}


def latin_name(character: str, position: str = "") -> str:
    """Return the name of the key that typed this character. Latin letters are never remapped."""
    letter = character.lower()
    if letter.isascii() or unicodedata.name(letter[0], "").startswith("LATIN"):
        return letter
    if unicodedata.east_asian_width(letter[0]) == "F":  # full-width, from an input method
        return unicodedata.normalize("NFKC", letter)
    return position or _LATIN.get(letter, letter)


def is_hebrew(character: str) -> bool:
    return "א" <= character <= "ת"
