"""The board's things, drawn by hand for each size of cell. A pixel is half a character.

    .  the floor            #  the thing's own colour      +  lighter      -  darker
    w  white                k  black                       g  a leaf       y  fire

Heads and tails point to the right. `make sheet` shows every drawing as a terminal would.
"""

Drawing = tuple[str, ...]

SIZES = (3, 4, 5, 6, 8)  # in columns


def _drawn(text: str) -> dict[int, Drawing]:
    """Cut up drawings that stand side by side with their tops level, and index them by size."""
    rows = [line.split() for line in text.strip().splitlines()]
    return {
        size: tuple(part for row in rows for part in row if len(part) == size) for size in SIZES
    }


# The eyes of the two smallest are characters, which EYES places.
HEAD = _drawn("""
    ###  ###.  ####.  .####.  .#####..
    ###  ####  ##wk#  ##wk##  ###www#.
    ###  ####  #####  ######  ###wwk##
         ###.  ##wk#  ######  ########
               ####.  ##wk##  ########
                      .####.  ###wwk##
                              ###www#.
                              .#####..
""")
# For each size, and each of up, right, down and left: the column and text row of both eyes.
EYES = {
    3: (((0, 0), (2, 0)), ((1, 0), (2, 0)), ((0, 0), (2, 0)), ((0, 0), (1, 0))),
    4: (((1, 0), (2, 0)), ((2, 0), (2, 1)), ((1, 1), (2, 1)), ((1, 0), (1, 1))),
}
# For each size, the first pixel and the width of a body. The rest keeps the turns of a coil apart.
BODY = {3: (0, 2), 4: (0, 3), 5: (0, 4), 6: (1, 4), 8: (1, 6)}
# By the width of the body.
TAIL = {
    2: (".#", "##"),
    3: ("..#", "###", "..#"),
    4: ("..##", "####", "####", "..##"),
    6: ("....##", "..####", "######", "######", "..####", "....##"),
}

FOOD = _drawn("""
    .g.  ..g.  ..gg.  ...gg.  ....gg..
    +##  #+##  .###.  .####.  ...gg...
    ##-  ####  #+###  #+####  .######.
         .##.  ####-  #####-  ##+#####
               .##-.  #####-  #+#####-
                      .##--.  #######-
                              .#####-.
                              ..#---..
""")
# A pickup has the two characters that Help shows for it, on its own shape or on a plain badge.
PICKUPS = {
    "life": _drawn("""
        ###  ####  .#.#.  .#..#.  .##..##.
        ###  ####  #####  #+####  #++#####
        ###  ####  #####  ######  #+######
             .##.  .###.  ######  ########
                   ..#..  .####.  ########
                          ..##..  .######.
                                  ..####..
                                  ...##...
    """),
    "bonus": _drawn("""
        ###  ####  ..#..  ..##..  ...##...
        ###  ####  #####  ..##..  ...##...
        ###  ####  .###.  ######  ########
             #..#  .###.  .####.  .######.
                   .#.#.  .####.  ..####..
                          .#..#.  .######.
                                  .##..##.
                                  .#....#.
    """),
}
BADGE = _drawn("""
    ###  ####  .+++.  .++++.  ..++++..
    ###  ####  #####  ######  .+####+.
    ###  ####  #####  ######  +######+
         ----  #####  ######  ########
               .---.  ######  ########
                      .----.  -######-
                              .-####-.
                              ..----..
""")
# A portal is hollow, and a pickup is solid. At 4 columns its ring is characters.
PORTAL_RING = ("╭─{}╮", "╰──╯")
PORTAL = _drawn("""
    ###  ....  .###.  .####.  ..####..
    #k#  ....  #kkk#  ##kk##  .##--##.
    ###  ....  #kkk#  #kkkk#  ##-kk-##
         ....  #kkk#  #kkkk#  #-kkkk-#
               .###.  ##kk##  #-kkkk-#
                      .####.  ##-kk-##
                              .##--##.
                              ..####..
""")
CRASH = _drawn("""
    #y#  #..#  #.#.#  #.##.#  #..##..#
    ywy  .yy.  .#y#.  .#yy#.  .#.##.#.
    #y#  .yy.  #ywy#  #ywwy#  ..#yy#..
         #..#  .#y#.  #ywwy#  ##ywwy##
               #.#.#  .#yy#.  ##ywwy##
                      #.##.#  ..#yy#..
                              .#.##.#.
                              #..##..#
""")
# One lamp of the countdown's number.
LAMP = _drawn("""
    ##.  ###.  .##..  ......  ........
    ##.  ###.  ####.  ..##..  ..####..
    ...  ###.  ####.  .####.  .######.
         ....  .##..  .####.  .######.
               .....  ..##..  .######.
                      ......  .######.
                              ..####..
                              ........
""")
# Things that need no characters, by name.
ITEMS = {
    "food": FOOD,
    "spark": _drawn("""
        ...  ....  .....  ......  ........
        .+.  .+#.  ..#..  ..#...  ...#....
        ...  .#-.  .#w#.  .#w#..  ...#....
             ....  ..#..  ..#...  .##w##..
                   .....  ......  ...#....
                          ......  ...#....
                                  ........
                                  ........
    """),
    "dust": _drawn("""
        ...  ..#.  ...#.  ....#.  ......#.
        .#.  .#..  .##..  ......  ........
        ...  ....  .##..  ..##..  ...##...
             #...  .....  ..##..  ..####..
                   #....  ......  ...##...
                          .#....  ........
                                  .#......
                                  ........
    """),
    "laid stone": _drawn("""
        ++#  +++#  ++++#  +++++#  +++++++#
        +#-  +##-  +###-  +####-  +######-
        #--  +##-  +#-#-  +#-##-  +#--###-
             #---  +###-  +###--  +######-
                   #----  +####-  +####---
                          #-----  +######-
                                  +######-
                                  #-------
    """),
    "closing": _drawn("""
        #--  #--#  #---#  ##---#  ##----##
        --#  --##  ---##  #---##  #----###
        -#-  -##-  --##-  ---###  ----####
             ##--  -##--  --###-  ---####-
                   ##---  -###--  --####--
                          ###---  -####---
                                  ####----
                                  ###----#
    """),
}
