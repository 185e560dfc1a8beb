size: [132, 130]
background: images/keypad.png
objects:
  one: { image: images/key.png, at: [16, 56] }
  two: { image: images/key.png, at: [52, 56] }
  three: { image: images/key.png, at: [88, 56] }
  open: { image: images/key_wide.png, at: [16, 88] }
labels:
  display: { at: [22, 20], size: [88, 24], text_size: 17, color: "#6fe0a8", align: right }
  one_cap: { at: [18, 57], size: [24, 20], text_size: 13, color: "#2c2038" }
  two_cap: { at: [54, 57], size: [24, 20], text_size: 13, color: "#2c2038" }
  three_cap: { at: [90, 57], size: [24, 20], text_size: 13, color: "#2c2038" }
  open_cap: { at: [20, 89], size: [92, 20], text_size: 12, color: "#2c2038" }
