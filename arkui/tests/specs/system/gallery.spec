The phone's photos and videos.

--- module
{ requestPermissions: [{ name: 'ohos.permission.READ_IMAGEVIDEO' }, { name: 'ohos.permission.WRITE_IMAGEVIDEO' }] }
--- device
{ locale: 'en-US' }

=== with the permission it can be searched, read and changed
--- page
import { abilityAccessCtrl } from '@kit.AbilityKit'
import { dataSharePredicates } from '@kit.ArkData'
import { photoAccessHelper as photos } from '@kit.MediaLibraryKit'
const helper = photos.getPhotoAccessHelper(getContext())
async function names(source, predicates = new dataSharePredicates.DataSharePredicates()) {
  const found = await source.getAssets({ fetchColumns: [], predicates })
  console.info((await found.getAllObjects()).map((asset) => asset.displayName).join())
  return found.getFirstObject()
}
async function browse() {
  await names(helper).catch((error) => console.info(error.code))
  await abilityAccessCtrl.createAtManager().requestPermissionsFromUser(getContext(), ['ohos.permission.READ_IMAGEVIDEO', 'ohos.permission.WRITE_IMAGEVIDEO'])
  const oldest = await names(helper, new dataSharePredicates.DataSharePredicates()
    .equalTo(photos.PhotoKeys.PHOTO_TYPE, photos.PhotoType.IMAGE).orderByAsc(photos.PhotoKeys.DATE_ADDED).limit(2, 0))
  console.info(`${(await oldest.getThumbnail()).getImageInfoSync().size.width} ${oldest.get(photos.PhotoKeys.SIZE) > 0}`)
  await names(await (await helper.getAlbums(photos.AlbumType.SYSTEM, photos.AlbumSubtype.VIDEO)).getFirstObject())
  await photos.MediaAssetChangeRequest.deleteAssets(getContext(), [oldest])
  await names(helper)
}
@Entry @Component struct Index { build() { Button('Browse').onClick(browse) } }
--- steps
tap Browse
tap Allow
tap Delete
logs 201 IMG_000.jpg,IMG_002.jpg "96 true" VID_001.mp4 IMG_001.jpg,IMG_002.jpg,VID_001.mp4
simulated getAssets

=== the audio picker offers a song
--- page
import { picker } from '@kit.CoreFileKit'
@Entry @Component struct Index {
  build() { Button('Pick').onClick(async () => console.info((await new picker.AudioViewPicker().select())[0])) }
}
--- steps
tap Pick
absent notes.txt
tap song.mp3
log Download/song.mp3
