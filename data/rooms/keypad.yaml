background: images/keypad.png
size: [420, 540]
objects:
  key_1: { area: [[60, 130], [150, 130], [150, 214], [60, 214]] }
  key_2: { area: [[165, 130], [255, 130], [255, 214], [165, 214]] }
  key_3: { area: [[270, 130], [360, 130], [360, 214], [270, 214]] }
  key_4: { area: [[60, 228], [150, 228], [150, 312], [60, 312]] }
  key_5: { area: [[165, 228], [255, 228], [255, 312], [165, 312]] }
  key_6: { area: [[270, 228], [360, 228], [360, 312], [270, 312]] }
  key_7: { area: [[60, 326], [150, 326], [150, 410], [60, 410]] }
  key_8: { area: [[165, 326], [255, 326], [255, 410], [165, 410]] }
  key_9: { area: [[270, 326], [360, 326], [360, 410], [270, 410]] }
  key_0: { area: [[165, 424], [255, 424], [255, 508], [165, 508]] }
labels:
  display: { at: [60, 30], size: [300, 80], text_size: 56, color: "#ffc857" }
  digit_1: { at: [60, 130], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_2: { at: [165, 130], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_3: { at: [270, 130], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_4: { at: [60, 228], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_5: { at: [165, 228], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_6: { at: [270, 228], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_7: { at: [60, 326], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_8: { at: [165, 326], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_9: { at: [270, 326], size: [90, 84], text_size: 48, color: "#1b1f3b" }
  digit_0: { at: [165, 424], size: [90, 84], text_size: 48, color: "#1b1f3b" }
