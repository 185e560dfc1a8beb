# A heading, for a file with every layout that the editor must cope with.
---
title: 'It''s here'   # aligned
blank:
note: |  # on a header
    # not a comment
    two lines
folded: >-
    some
    words
plain: over
    two lines
"quoted key" : "é"  # café

# About the walk area.
walk:
- [[1, 2], [3, 4], [5, 6]]  # first polygon
- - [7,8]
  - [9,10]  # nested dashes
-
    # between a dash and its value
    late: 1
-   wide: 1
    dash: 2.0
-
corners: [  # opens
    [1, 2],  # one
    # above two
    [3, 4],
    [5, 6], [7, 8],  # two on a line
  ]
wrapped: [[1, 2], [3, 4],  # wraps
          [5, 6],
          [7, 8]]
tall: {
    a: 1,  # after a
    b: { c: [] },
    d:
        [1]  # last, with no comma
  }
commas: [ 1  # before a comma
        , 2
        , 3 ]
json: {"a":1,"b":[true,null]}
bare: { a, b: }
hollow: [  # nothing yet
  ]
objects:
    # The door.
    door:  # on a key
        at: [1, 2]
            # under a value

    winch: {}

    # The bell.
    bell:
        states:
            - when: lit  # on a dash
              # inside an item
              image: a.png
            - { when: not lit }
scale: { 130: 0.9, 150: 1.0 }
last:
# The end.
