size: [200, 150]
background: images/notice.png
labels:
  text: { at: [24, 20], size: [152, 108], text_size: 10, color: "#40282c", align: start }
