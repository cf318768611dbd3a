Text, pictures and drawing.
The screen is 400 vp wide, and a page is 800 vp tall from y = 38.

--- device
{ width: 800, height: 1732, density: 2 }

=== text wraps at its parent, up to maxLines
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Text('一二三四五六七八九十').id('a').fontSize(20).lineHeight(30)
      Text('一二三四五六七八九十').id('b').fontSize(20).lineHeight(30).maxLines(2)
    }.width(80)
  }
}
--- steps
rect #a 0 38 80 90
rect #b 0 128 80 60

=== an adaptive font shrinks to fit
--- page
@Entry @Component struct Index {
  build() {
    Column() { Text('一二三四五').id('a').maxFontSize(40).minFontSize(10).maxLines(1) }.width(100)
  }
}
--- steps
rect #a 0 38 100 23

=== spans make one text, and each takes its own clicks
--- page
@Entry @Component struct Index {
  @State second: string = '三四'
  build() {
    Text() {
      Span('一二').onClick(() => this.second = '五六')
      Span(this.second).onClick(() => console.log('second'))
    }.fontSize(20)
  }
}
--- steps
texts 一二三四
tap 60,50
logs second
tap 20,50
texts 一二五六

=== an image span lies in the line
--- page
@Entry @Component struct Index {
  build() {
    Text() { Span('一二'); ImageSpan('none.png').width(30).height(40); Span('三') }.fontSize(20)
  }
}
--- steps
rect @Text 0 38 90 40
rect @ImageSpan 40 38 30 40

=== a styled string replaces the content
--- page
@Entry @Component struct Index {
  controller: TextController = new TextController()
  build() {
    Text('plain', { controller: this.controller }).onClick(() => {
      const styled = new MutableStyledString('one three')
      styled.insertString(4, 'two ')
      this.controller.setStyledString(styled)
    })
  }
}
--- steps
tap plain
texts "one two three"

=== measureText agrees with layout
--- page
import { MeasureText } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Text(`${MeasureText.measureText({ textContent: '一二', fontSize: 20 })}`)
  }
}
--- steps
texts 80

=== an image keeps its shape, and one from the network fails
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      Image($r('app.media.wide')).id('a').width(100).onComplete((e) => console.log(`loaded ${e?.width}`))
      Image('https://example.com/a.png').id('b').width(60).alt($r('app.media.wide')).onError(() => console.log('failed'))
    }
  }
}
--- steps
rect #a 0 38 100 50
rect #b 20 88 60 30
log "loaded 40" failed
--- resources/base/media/wide.svg
<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>

=== shapes take the size of their outline
--- page
@Entry @Component struct Index {
  build() {
    Column() { Path().commands('M0 0L200 100').id('a'); Polyline().points([[0, 0], [30, 20]]).id('b') }
  }
}
--- steps
rect #a 0 38 100 50
rect #b _ 88 30 20

=== a canvas is ready at its size, and holds what is drawn
--- page
@Entry @Component struct Index {
  context: CanvasRenderingContext2D = new CanvasRenderingContext2D(new RenderingContextSettings(true))
  build() {
    Canvas(this.context).width(100).height(50).onReady(() => {
      const context = this.context
      const at = (x: number, y: number) => Array.from(context.getImageData(x, y, 1, 1).data).join()
      context.fillStyle = '#ff0000'
      context.translate(50, 0)
      context.arc(0, 25, 20, 0, Math.PI * 2)
      context.fill()
      context.clearRect(0, 0, 50, 50)
      console.log(`${context.width} ${context.height} ${at(40, 25)} ${at(60, 25)} ${at(32, 7)}`)
    })
  }
}
--- steps
logs "100 50 255,0,0,255 0,0,0,0 0,0,0,0"

=== an offscreen canvas transfers its picture
--- page
@Entry @Component struct Index {
  context: CanvasRenderingContext2D = new CanvasRenderingContext2D()
  build() {
    Canvas(this.context).onReady(() => {
      const offscreen = new OffscreenCanvas(20, 20)
      const pen = offscreen.getContext('2d')
      pen.fillStyle = Color.Blue
      pen.fill(new Path2D('M0 0H10V10H0Z'))
      this.context.drawImage(offscreen.transferToImageBitmap(), 100, 100, 40, 40)
      console.log(Array.from(this.context.getImageData(115, 115, 1, 1).data).join())
    })
  }
}
--- steps
logs 0,0,255,255

=== an image animator finishes
--- page
@Entry @Component struct Index {
  build() {
    Column() {
      ImageAnimator().images([{ src: 'a.png' }]).duration(400).iterations(2).state(AnimationStatus.Running)
        .onStart(() => console.log('start')).onRepeat(() => console.log('again')).onFinish(() => console.log('finish'))
    }
  }
}
--- steps
wait 1000
logs start again finish

=== a snapshot has the size of its component
--- page
import { componentSnapshot } from '@kit.ArkUI'
@Entry @Component struct Index {
  @Builder card() { Row().width(30).height(10) }
  build() {
    Text('shoot').id('a').width(100).height(40).onClick(async () => {
      const shown = await componentSnapshot.get('a')
      const built = await componentSnapshot.createFromBuilder(() => { this.card() })
      console.log(`${shown.getImageInfoSync().size.width} ${built.getImageInfoSync().size.width}`)
    })
  }
}
--- steps
tap shoot
logs "200 60"

=== a matrix moves a component
--- page
import { matrix4 } from '@kit.ArkUI'
@Entry @Component struct Index {
  build() {
    Row().id('a').width(40).height(20)
      .transform(matrix4.identity().scale({ x: 0.5, y: 0.5 }).invert().translate({ x: 200, y: 200 }))
  }
}
--- steps
rect #a 80 128 80 40

=== a picture's path may climb from the code to the module's resources
--- resources/base/media/dot.svg
<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"/>
--- main
equal(new ImageBitmap('../../../resources/base/media/dot.svg').width, 20)
