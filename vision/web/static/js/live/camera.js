// The browser's camera, and what to tell a player when it will not start.

const EXPLANATIONS = {
  NotAllowedError:
    "The browser was not allowed to use the camera. Allow it in this site’s settings, beside the address, and try again.",
  NotFoundError: "This device has no camera that the browser can find. Plug one in and try again.",
  NotReadableError: "The camera is busy. Close the other app or tab that is using it, and try again.",
};

// Left to itself, a browser crops an upright or squarer camera to this shape, and cuts off cards.
const PICTURE = { width: { ideal: 1280 }, height: { ideal: 720 }, resizeMode: "none" };

export const cameraPossible = () => Boolean(navigator.mediaDevices?.getUserMedia);

/** The rear camera, or the one with `deviceId` if it is still there, at 720p or the nearest that it has. */
export async function openCamera(deviceId) {
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
  try {
    return await navigator.mediaDevices.getUserMedia({
      video: { ...which, ...PICTURE },
    });
  } catch (error) {
    if (deviceId && ["OverconstrainedError", "NotFoundError"].includes(error.name)) return openCamera();
    throw new Error(
      EXPLANATIONS[error.name] ?? `The camera did not start (${error.name}). Reload the page and try again.`,
    );
  }
}

/** A name for the camera that stays the same from visit to visit, as its id may not. */
export function cameraOf(stream) {
  const [track] = stream.getVideoTracks();
  return track.label || track.getSettings().deviceId;
}

export const closeCamera = (stream) => stream?.getTracks().forEach((track) => track.stop());

/** The id of the camera after the one in use, if there is another. */
export async function nextCamera(stream) {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const ids = devices.filter((device) => device.kind === "videoinput").map((device) => device.deviceId);
  const current = ids.indexOf(stream.getVideoTracks()[0].getSettings().deviceId);
  return ids.length > 1 ? ids[(current + 1) % ids.length] : null;
}
